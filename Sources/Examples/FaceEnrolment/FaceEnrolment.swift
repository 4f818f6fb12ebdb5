import VitrineLive

/// `swift run face-enrolment [--listen HOST:PORT]`. Everyone sees the same list, and each has a device of their own.
@main
enum FaceEnrolment {
    static func main() {
        let app = LiveApp(title: "Face enrolment", views: "Views")
        let roster = Roster()
        app.run {
            PeopleCoordinator(roster: roster, recogniser: SimulatedRecogniser(scheduler: app.loop), scheduler: app.loop)
        }
    }
}
