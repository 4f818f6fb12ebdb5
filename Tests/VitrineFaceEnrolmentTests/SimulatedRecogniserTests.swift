import Testing
import VitrineRx
import VitrineTesting

@testable import VitrineFaceEnrolment

struct SimulatedRecogniserTests {
    @Test(arguments: [(Area(), [4, 8]), (Area(x: 0.1), []), (Area(size: 0.2), [])])
    func itMakesFacesUpInALargeCentralAreaUntilStopped(area: Area, seconds: [Int]) {
        let scheduler = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
        let device = SimulatedRecogniser(scheduler: scheduler)
        var times: [Int] = []
        _ = device.faces.subscribe(onNext: { _ in times.append(scheduler.clock) })
        _ = device.start(scanning: area).subscribe { _ in }
        scheduler.advanceTo(10)
        device.stop()
        scheduler.advanceTo(20)
        #expect(times == seconds)
    }
}
