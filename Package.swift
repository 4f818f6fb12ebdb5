// swift-tools-version: 6.0
import PackageDescription

/// An app that depends on the library needs only libuv, and SwiftPM would warn it of every other C library it lacks.
let isDependency = Context.packageDirectory.split(separator: "/").dropLast().suffix(2) == [".build", "checkouts"]

/// What a dependency asks pkg-config for. The other libraries' headers are where the compiler looks anyway.
let dependencyPkgConfig = [
    "CVitrineLibuv": "libuv", "CVitrineXML": "\(Context.packageDirectory)/Sources/System/CVitrineXML/dependency.pc",
]

/// A C library of the system. Without `pkgConfig`, only its module map says what to link.
func system(_ name: String, pkgConfig: String? = nil, apt: String) -> Target {
    .systemLibrary(
        name: name, path: "Sources/System/\(name)", pkgConfig: isDependency ? dependencyPkgConfig[name] : pkgConfig,
        providers: [.apt([apt])])
}

let systemLibraries: [Target] = [
    system("CVitrineLibuv", pkgConfig: "libuv", apt: "libuv1-dev"),
    system("CVitrineYAML", pkgConfig: "yaml-0.1", apt: "libyaml-dev"),
    system("CVitrineXML", pkgConfig: "libxml-2.0", apt: "libxml2-dev"),
    system("CVitrineMarkdown", pkgConfig: "libcmark-gfm", apt: "libcmark-gfm-dev"),
    system("CVitrineSQLite", pkgConfig: "sqlite3", apt: "libsqlite3-dev"),
    system("CVitrineSodium", pkgConfig: "libsodium", apt: "libsodium-dev"),
    // Only its JSON library is linked; its shim loads libjose itself.
    system("CVitrineJose", pkgConfig: "jansson", apt: "libjose-dev"),
    // These are not linked, and are loaded when a source first needs them.
    system("CVitrinePostgres", apt: "libpq-dev"),
    system("CVitrineMariaDB", apt: "libmariadb-dev"),
    system("CVitrineMosquitto", apt: "libmosquitto-dev"),
    system("CVitrineIcal", apt: "libical-dev"),
    system("CVitrineQR", apt: "libqrencode-dev"),
    // It is part of glibc.
    .systemLibrary(name: "CVitrineResolver", path: "Sources/System/CVitrineResolver"),
    // Their pkg-config files have flags that SwiftPM warns of.
    system("CVitrineCurl", apt: "libcurl4-openssl-dev"),
    system("CVitrineHiredis", apt: "libhiredis-dev"),
]

/// A module that links no C library but libuv.
func library(_ name: String, imports: [Target.Dependency]) -> Target {
    .target(name: name, dependencies: imports, path: "Sources/Library/\(name)")
}

func dashboard(_ name: String, imports: [Target.Dependency], isProgram: Bool = false) -> Target {
    let path = "Sources/Dashboard/\(name)"
    return isProgram
        ? .executableTarget(name: name, dependencies: imports, path: path)
        : .target(name: name, dependencies: imports, path: path)
}

func tests(_ name: String, imports: [Target.Dependency], exclude: [String] = []) -> Target {
    .testTarget(name: name, dependencies: imports, exclude: exclude)
}

// A target names every module that it imports, and imports only those above it. `.ci/lint` checks both.
let modules: [Target] = [
    library("VitrineRx", imports: []),
    library("VitrineJSON", imports: []),
    library("VitrineSupport", imports: ["VitrineRx"]),
    library("VitrineFlow", imports: ["VitrineJSON", "VitrineRx", "VitrineSupport"]),
    library("VitrineViews", imports: ["VitrineFlow", "VitrineJSON", "VitrineRx"]),
    library("VitrineLoop", imports: ["CVitrineLibuv", "VitrineRx", "VitrineSupport"]),
    library("VitrineHTTP", imports: ["VitrineJSON", "VitrineLoop", "VitrineRx", "VitrineSupport"]),
    .plugin(name: "VitrineEmbedPublic", capability: .buildTool(), path: "Sources/Plugins/EmbedPublic"),
    .plugin(name: "VitrineEmbedViews", capability: .buildTool(), path: "Sources/Plugins/EmbedViews"),
    .target(name: "VitrinePublic", path: "Public", plugins: ["VitrineEmbedPublic"]),
    library(
        "VitrineLive",
        imports: [
            "VitrineFlow", "VitrineHTTP", "VitrineJSON", "VitrineLoop", "VitrinePublic", "VitrineRx", "VitrineSupport",
        ]),
    library(
        "VitrineTesting",
        imports: [
            "VitrineFlow", "VitrineHTTP", "VitrineJSON", "VitrineLive", "VitrineLoop", "VitrineRx", "VitrineSupport",
        ]),
    dashboard("VitrineClient", imports: ["CVitrineCurl", "VitrineHTTP", "VitrineLoop", "VitrineRx", "VitrineSupport"]),
    dashboard(
        "VitrineConfig", imports: ["CVitrineYAML", "VitrineClient", "VitrineJSON", "VitrineLoop", "VitrineSupport"]),
    dashboard(
        "VitrineFormats",
        imports: ["CVitrineMarkdown", "CVitrineXML", "VitrineClient", "VitrineConfig", "VitrineJSON", "VitrineSupport"]),
    dashboard(
        "VitrineStore",
        imports: [
            "CVitrineHiredis", "CVitrineSQLite", "VitrineClient", "VitrineJSON", "VitrineLoop", "VitrineRx",
            "VitrineSupport",
        ]),
    dashboard(
        "VitrineAccess",
        imports: [
            "CVitrineJose", "CVitrineSodium", "VitrineClient", "VitrineConfig", "VitrineFlow", "VitrineHTTP",
            "VitrineJSON",
            "VitrineLive", "VitrineLoop",
            "VitrineRx", "VitrineStore", "VitrineSupport",
        ]),
    dashboard(
        "VitrineSources",
        imports: [
            "CVitrineIcal", "CVitrineMariaDB", "CVitrineMosquitto", "CVitrinePostgres", "CVitrineResolver",
            "CVitrineSQLite", "CVitrineSodium", "VitrineClient",
            "VitrineConfig", "VitrineFormats", "VitrineHTTP", "VitrineJSON",
            "VitrineLoop",
            "VitrineRx", "VitrineStore", "VitrineSupport",
        ]),
    dashboard(
        "VitrineActions",
        imports: [
            "VitrineAccess", "VitrineClient", "VitrineConfig", "VitrineFlow", "VitrineHTTP", "VitrineJSON",
            "VitrineLoop", "VitrineRx", "VitrineSources", "VitrineStore", "VitrineSupport",
        ]),
    dashboard(
        "VitrineWidgets",
        imports: [
            "VitrineActions",
            "VitrineClient", "VitrineConfig", "VitrineFlow", "VitrineFormats", "VitrineJSON", "VitrineLoop",
            "VitrineRx", "VitrineSources", "VitrineStore", "VitrineSupport",
        ]),
    dashboard(
        "VitrineBoards",
        imports: [
            "VitrineAccess", "VitrineActions", "VitrineHTTP", "VitrineConfig", "VitrineFlow", "VitrineFormats",
            "VitrineJSON", "VitrineLoop",
            "VitrineRx", "VitrineSources",
            "VitrineStore", "VitrineSupport", "VitrineWidgets",
        ]),
    dashboard(
        "VitrineAlerts",
        imports: [
            "VitrineBoards", "VitrineClient", "VitrineConfig", "VitrineFormats", "VitrineHTTP", "VitrineJSON",
            "VitrineLoop", "VitrineRx", "VitrineSources", "VitrineStore", "VitrineSupport", "VitrineWidgets",
        ]),
    dashboard("VitrineGrafana", imports: ["VitrineConfig", "VitrineFormats", "VitrineJSON", "VitrineSupport"]),
    dashboard(
        "VitrineScreens",
        imports: [
            "CVitrineQR", "VitrineAccess", "VitrineActions", "VitrineAlerts", "VitrineBoards", "VitrineClient",
            "VitrineConfig",
            "VitrineFlow", "VitrineFormats",
            "VitrineHTTP", "VitrineJSON", "VitrineLive", "VitrineLoop", "VitrineRx", "VitrineSources", "VitrineStore",
            "VitrineSupport", "VitrineWidgets",
        ]),
    dashboard(
        "VitrineDashboard",
        imports: [
            "VitrineAccess", "VitrineActions", "VitrineAlerts", "VitrineBoards", "VitrineClient", "VitrineConfig",
            "VitrineFlow", "VitrineFormats", "VitrineGrafana", "VitrineHTTP", "VitrineJSON", "VitrineLive",
            "VitrineLoop", "VitrineRx", "VitrineScreens", "VitrineSources", "VitrineStore", "VitrineSupport",
            "VitrineWidgets",
        ]),
    dashboard("VitrineCLI", imports: ["VitrineDashboard"], isProgram: true),
    .executableTarget(
        name: "VitrineFaceEnrolment",
        dependencies: ["VitrineFlow", "VitrineLive", "VitrineLoop", "VitrineRx", "VitrineViews"],
        path: "Sources/Examples/FaceEnrolment", exclude: ["Views"], packageAccess: false),
]

/// `Tests/Fuzz/run` has this built as libFuzzer's program. Otherwise it is a test, which tries the seeds.
func fuzzing(_ name: String, imports: [Target.Dependency]) -> Target {
    let (path, others) = ("Tests/Fuzz", ["run", "Seeds"])
    return Context.environment["VITRINE_FUZZ"] == nil
        ? .testTarget(name: name, dependencies: imports, path: path, exclude: others + ["Program"])
        : .executableTarget(name: name, dependencies: imports, path: path, exclude: others + ["SeedTests.swift"])
}

let testTargets: [Target] = [
    .target(
        name: "VitrineNetworkTestSupport", dependencies: ["VitrineLoop", "VitrineRx"],
        path: "Tests/VitrineNetworkTestSupport"),
    .target(name: "VitrinePropertyTestSupport", path: "Tests/VitrinePropertyTestSupport"),
    .executableTarget(
        name: "vitrine-traces", dependencies: ["VitrineRx", "VitrineTesting"], path: "Tests/Traces",
        exclude: ["expected.txt"]),
    tests(
        "VitrineFaceEnrolmentTests", imports: ["VitrineFaceEnrolment", "VitrineJSON", "VitrineRx", "VitrineTesting"]),
    .executableTarget(name: "vitrine-rx-benchmark", dependencies: ["VitrineRx"], path: "Tests/Benchmarks/Rx"),
    tests("VitrineRxTests", imports: ["VitrineRx", "VitrineTesting"]),
    tests("VitrineJSONTests", imports: ["VitrinePropertyTestSupport", "VitrineJSON"]),
    tests("VitrineSupportTests", imports: ["VitrineDashboard", "VitrineRx", "VitrineSupport", "VitrineTesting"]),
    tests(
        "VitrineFlowTests",
        imports: ["VitrinePropertyTestSupport", "VitrineFlow", "VitrineJSON", "VitrineRx", "VitrineTesting"]),
    tests("VitrineViewsTests", imports: ["VitrineFlow", "VitrineJSON", "VitrineRx", "VitrineTesting", "VitrineViews"]),
    tests("VitrineLoopTests", imports: ["VitrineNetworkTestSupport", "VitrineLoop", "VitrineRx", "VitrineSupport"]),
    tests(
        "VitrineHTTPTests",
        imports: [
            "VitrineNetworkTestSupport", "VitrinePropertyTestSupport", "VitrineHTTP", "VitrineLoop", "VitrineRx",
            "VitrineSupport",
            "VitrineTesting",
        ]),
    tests(
        "VitrineLiveTests",
        imports: [
            "VitrineFlow", "VitrineHTTP", "VitrineJSON", "VitrineLive", "VitrineLoop", "VitrineRx", "VitrineSupport",
            "VitrineTesting",
        ]),
    tests(
        "VitrineClientTests",
        imports: [
            "VitrineNetworkTestSupport", "VitrineClient", "VitrineHTTP", "VitrineLoop", "VitrineRx", "VitrineSupport",
            "VitrineTesting",
        ]),
    tests("VitrineConfigTests", imports: ["VitrineConfig", "VitrineJSON", "VitrineSupport"]),
    tests(
        "VitrineFormatsTests",
        imports: ["VitrinePropertyTestSupport", "VitrineConfig", "VitrineFormats", "VitrineJSON"]),
    tests(
        "VitrineStoreTests",
        imports: ["VitrineJSON", "VitrineLoop", "VitrineRx", "VitrineStore", "VitrineSupport", "VitrineTesting"],
        exclude: ["Fixtures"]),
    tests(
        "VitrineAccessTests",
        imports: [
            "VitrineAccess", "VitrineConfig", "VitrineFlow", "VitrineHTTP", "VitrineJSON", "VitrineLoop", "VitrineRx",
            "VitrineStore",
            "VitrineSupport", "VitrineTesting",
        ]),
    tests(
        "VitrineSourcesTests",
        imports: [
            "VitrineNetworkTestSupport", "VitrineClient", "VitrineConfig", "VitrineHTTP", "VitrineJSON", "VitrineLoop",
            "VitrineRx", "VitrineSources", "VitrineStore", "VitrineSupport", "VitrineTesting",
        ]),
    tests(
        "VitrineDashboardTests",
        imports: [
            "VitrinePropertyTestSupport", "VitrineAccess", "VitrineActions", "VitrineAlerts", "VitrineBoards",
            "VitrineClient",
            "VitrineConfig",
            "VitrineDashboard", "VitrineFlow", "VitrineFormats", "VitrineGrafana", "VitrineHTTP", "VitrineJSON",
            "VitrineLive",
            "VitrineLoop", "VitrineRx", "VitrineScreens", "VitrineSources", "VitrineStore", "VitrineSupport",
            "VitrineTesting", "VitrineWidgets",
        ]),
    fuzzing(
        "VitrineFuzzTests",
        imports: [
            "VitrineAccess", "VitrineActions", "VitrineAlerts", "VitrineBoards", "VitrineClient", "VitrineConfig",
            "VitrineDashboard", "VitrineFlow", "VitrineFormats", "VitrineGrafana", "VitrineHTTP", "VitrineJSON",
            "VitrineLive", "VitrineLoop", "VitrineRx", "VitrineScreens", "VitrineSources", "VitrineStore",
            "VitrineSupport", "VitrineTesting", "VitrineViews", "VitrineWidgets",
        ]),
]

let package = Package(
    name: "Vitrine",
    products: [
        .executable(name: "vitrine", targets: ["VitrineCLI"]),
        .executable(name: "face-enrolment", targets: ["VitrineFaceEnrolment"]),
        .library(name: "VitrineRx", targets: ["VitrineRx"]),
        .library(name: "VitrineTesting", targets: ["VitrineTesting"]),
        .library(name: "VitrineJSON", targets: ["VitrineJSON"]),
        .library(name: "VitrineFlow", targets: ["VitrineFlow"]),
        .library(name: "VitrineViews", targets: ["VitrineViews"]),
        .library(name: "VitrineLoop", targets: ["VitrineLoop"]),
        .library(name: "VitrineLive", targets: ["VitrineLive"]),
        .library(name: "VitrineDashboard", targets: ["VitrineDashboard"]),
        .plugin(name: "VitrineEmbedViews", targets: ["VitrineEmbedViews"]),
    ],
    targets: systemLibraries + modules + testTargets
)
