import VitrineRx

/// A device that looks for faces.
protocol Recogniser {
    /// Advice for the person in front of the device, as often as it has any.
    var feedback: Observable<String> { get }
    var faces: Observable<Face> { get }

    /// Succeeds once the device is scanning.
    func start(scanning area: Area) -> Single<Void>
    func stop()
}

/// A square of the picture: its centre and side, as fractions of the picture.
struct Area: Codable, Equatable {
    var x = 0.5
    var y = 0.5
    var size = 0.6
}

/// A real device would give a template. A colour is enough to tell these apart.
struct Face: Encodable, Equatable {
    let hue: Int
}
