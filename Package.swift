// swift-tools-version: 6.0
import PackageDescription

/// An app that depends on the library needs only libuv, and SwiftPM would warn it of every other C library it lacks.
let isDependency = Context.packageDirectory.split(separator: "/").dropLast().suffix(2) == [".build", "checkouts"]

/// A C library from Debian, found through pkg-config.
func system(_ name: String, pkgConfig: String, apt: String) -> Target {
    .systemLibrary(
        name: name, path: "Sources/System/\(name)", pkgConfig: isDependency && name != "CLibuv" ? nil : pkgConfig,
        providers: [.apt([apt])])
}

let systemLibraries: [Target] = [
    system("CLibuv", pkgConfig: "libuv", apt: "libuv1-dev"),
    system("CCurl", pkgConfig: "libcurl", apt: "libcurl4-openssl-dev"),
    system("CYAML", pkgConfig: "yaml-0.1", apt: "libyaml-dev"),
    system("CXML", pkgConfig: "libxml-2.0", apt: "libxml2-dev"),
    system("CMarkdown", pkgConfig: "libcmark-gfm", apt: "libcmark-gfm-dev"),
    system("CSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
    system("CSodium", pkgConfig: "libsodium", apt: "libsodium-dev"),
    // Its pkg-config file defines a macro, which SwiftPM warns of.
    .systemLibrary(name: "CHiredis", path: "Sources/System/CHiredis", providers: [.apt(["libhiredis-dev"])]),
]

// A module imports only modules listed above it.
let modules: [Target] = [
    .target(name: "VitrineRx"),
    .target(name: "VitrineJSON"),
    .target(name: "VitrineFlow", dependencies: ["VitrineRx", "VitrineJSON"]),
    .target(name: "VitrineLoop", dependencies: ["CLibuv", "VitrineRx"]),
    .target(name: "VitrineHTTP", dependencies: ["VitrineRx", "VitrineJSON", "VitrineLoop"]),
    .plugin(name: "EmbedPublic", capability: .buildTool(), path: "Sources/Plugins/EmbedPublic"),
    .target(name: "VitrinePublic", path: "Public", plugins: ["EmbedPublic"]),
    .target(name: "VitrineLive", dependencies: ["VitrineFlow", "VitrineHTTP", "VitrinePublic"]),
    .target(name: "VitrineConfig", dependencies: ["CYAML", "VitrineJSON"]),
    .target(name: "VitrineStore", dependencies: ["CHiredis", "CSQLite", "VitrineRx", "VitrineJSON", "VitrineLoop"]),
    .target(
        name: "VitrineData",
        dependencies: [
            "CCurl", "CMarkdown", "CSodium", "CXML", "VitrineConfig", "VitrineHTTP", "VitrineJSON", "VitrineLoop",
            "VitrineRx", "VitrineStore",
        ]),
    .target(name: "VitrineAccess", dependencies: ["CSodium", "VitrineConfig", "VitrineLive", "VitrineStore"]),
    .target(name: "VitrineDashboard", dependencies: ["VitrineLive", "VitrineData", "VitrineAccess"]),
    .executableTarget(name: "VitrineCLI", dependencies: ["VitrineDashboard"]),
    .target(name: "VitrineTesting", dependencies: ["VitrineRx", "VitrineLive"]),
    .executableTarget(
        name: "FaceEnrolment", dependencies: ["VitrineLive"], path: "Sources/Examples/FaceEnrolment",
        exclude: ["Views"], packageAccess: false),
]

let tests: [Target] = [
    .target(name: "NetworkTestSupport", dependencies: ["VitrineLoop"], path: "Tests/NetworkTestSupport"),
    .target(name: "PropertyTestSupport", path: "Tests/PropertyTestSupport"),
    .testTarget(name: "VitrineRxTests", dependencies: ["VitrineRx", "VitrineTesting", "traces"]),
    .executableTarget(
        name: "traces", dependencies: ["VitrineRx", "VitrineTesting"], path: "Tests/Traces", exclude: ["expected.txt"]),
    .testTarget(name: "VitrineJSONTests", dependencies: ["PropertyTestSupport", "VitrineJSON"]),
    .testTarget(name: "VitrineFlowTests", dependencies: ["PropertyTestSupport", "VitrineFlow", "VitrineTesting"]),
    .testTarget(name: "VitrineLiveTests", dependencies: ["VitrineLive", "VitrineTesting"]),
    .testTarget(name: "FaceEnrolmentTests", dependencies: ["FaceEnrolment", "VitrineTesting"]),
    .testTarget(name: "VitrineConfigTests", dependencies: ["VitrineConfig"]),
    .testTarget(name: "VitrineLoopTests", dependencies: ["NetworkTestSupport", "VitrineLoop"]),
    .testTarget(
        name: "VitrineHTTPTests",
        dependencies: ["NetworkTestSupport", "PropertyTestSupport", "VitrineHTTP", "VitrineTesting"]),
    .testTarget(name: "VitrineStoreTests", dependencies: ["VitrineStore", "VitrineTesting"], exclude: ["Fixtures"]),
    .testTarget(name: "VitrineAccessTests", dependencies: ["VitrineAccess", "VitrineTesting"]),
    .testTarget(
        name: "VitrineDataTests",
        dependencies: ["NetworkTestSupport", "PropertyTestSupport", "VitrineTesting", "VitrineData"]),
    .testTarget(name: "VitrineDashboardTests", dependencies: ["VitrineDashboard", "VitrineTesting"]),
]

let package = Package(
    name: "Vitrine",
    products: [
        .executable(name: "vitrine", targets: ["VitrineCLI"]),
        .executable(name: "face-enrolment", targets: ["FaceEnrolment"]),
        .library(name: "VitrineRx", targets: ["VitrineRx"]),
        .library(name: "VitrineTesting", targets: ["VitrineTesting"]),
        .library(name: "VitrineJSON", targets: ["VitrineJSON"]),
        .library(name: "VitrineFlow", targets: ["VitrineFlow"]),
        .library(name: "VitrineLoop", targets: ["VitrineLoop"]),
        .library(name: "VitrineLive", targets: ["VitrineLive"]),
    ],
    targets: systemLibraries + modules + tests
)
