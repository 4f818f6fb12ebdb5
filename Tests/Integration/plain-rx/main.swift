// Imports nothing else, and uses what needs arithmetic, timers and tasks.
import VitrineRx

let ticks = Observable<Int>.interval(0.001, scheduler: MainScheduler.instance).take(3).toArray()
print(try await ticks.flatMap { all in Single.create { all.reduce(0, +) } }.value)
