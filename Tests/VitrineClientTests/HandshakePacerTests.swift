import Testing
import VitrineRx
import VitrineTesting

@testable import VitrineClient

struct HandshakePacerTests {
    @Test func aFewStartAtOnceAndTheRestInOrderUnlessTheyHaveLeft() {
        let time = TestScheduler(initialClock: 0, simulateProcessingDelay: false)
        let pacer = HandshakePacer(scheduler: time)
        var started: [Int] = []
        let places = (0..<10).map { number in pacer.turn().subscribe(onSuccess: { started.append(number) }) }
        #expect(started == [0, 1, 2, 3])
        places[5].dispose()
        time.start()
        #expect(started == [0, 1, 2, 3, 4, 6, 7, 8, 9])
    }
}
