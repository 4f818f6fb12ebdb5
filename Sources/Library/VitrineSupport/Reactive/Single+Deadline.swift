import VitrineRx

extension Single {
    /// Gives up with an error of the caller's choosing.
    package func failing(after delay: Duration, on scheduler: any SchedulerType, with error: @escaping () -> any Error)
        -> Self
    {
        .create { observer in
            // The work comes first, so that however slowly it starts, a shorter deadline of its own is reached first.
            let work = subscribe(observer)
            return CompositeDisposable(work, scheduler.schedule(after: delay) { observer(.failure(error())) })
        }
    }
}
