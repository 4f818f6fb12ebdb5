import Testing
import VitrineRx

final class DisposableTests {
    private var disposed: [Int] = []

    @Test func closureRunsOnce() {
        let disposable = numbered(1)
        disposable.dispose()
        disposable.dispose()
        #expect(disposed == [1] && disposable.isDisposed)
    }

    @Test func releasedBagDisposesInOrder() {
        _ = DisposeBag(disposing: numbered(1), numbered(2))
        #expect(disposed == [1, 2])
    }

    @Test func serialDisposesWhatItReplacesAndWhatComesLate() {
        let serial = SerialDisposable()
        serial.disposable = numbered(1)
        serial.disposable = numbered(2)
        #expect(disposed == [1])
        serial.dispose()
        serial.disposable = numbered(3)
        #expect(disposed == [1, 2, 3])
    }

    @Test func singleAssignmentDisposesWhatComesLate() {
        let single = SingleAssignmentDisposable()
        single.dispose()
        single.setDisposable(numbered(1))
        #expect(disposed == [1])
    }

    @Test func compositeDisposesLeaversMembersAndLatecomers() throws {
        let group = CompositeDisposable(numbered(2), numbered(3))
        let key = try #require(group.insert(numbered(1)))
        group.remove(for: key)
        group.remove(for: key)
        #expect(group.count == 2)
        group.dispose()
        #expect(group.insert(numbered(4)) == nil)
        #expect(disposed == [1, 2, 3, 4])
    }

    @Test func onDisposedRunsOnceHoweverASubscriptionEnds() {
        for source in [Observable<Int>.never(), .empty(), .error(Failure())] {
            source.subscribe(onError: { _ in }, onDisposed: { self.disposed.append(0) }).dispose()
        }
        #expect(disposed.count == 3)
    }

    private func numbered(_ number: Int) -> Cancelable { Disposables.create { self.disposed.append(number) } }
}
