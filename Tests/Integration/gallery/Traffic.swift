import FoundationEssentials
import VitrineFlow
import VitrineRx
import VitrineViews

struct Traffic: ViewModel {
    struct Sample {
        let time: Date
        let received: Double
        let sent: Double?

        init(minute: Int) {
            let wobble: Int = minute * 7 % 5
            time = Date(timeIntervalSince1970: 1_700_000_000 + 60 * Double(minute))
            received = Double(minute + 2 * wobble) * 300
            sent = Double(wobble + 5) * 400
        }
    }

    struct Input {
        let sample: Signal<Void>
        let showsCharts: Signal<Bool>
    }

    struct Output {
        let count: Driver<Int>
        let revenue: Driver<Double>
        let history: Driver<[Double]>
        let samples: Driver<[Sample]>
        let regions: Driver<[(name: String, orders: Double)]>
        let showsCharts: Driver<Bool>
    }

    func transform(input: Input) -> Output {
        let count = input.sample.scan(24) { count, _ in count + 1 }.asDriver(onErrorJustReturn: 0).startWith(24)
        let samples = count.map { (0..<$0).map(Sample.init) }
        return Output(
            count: count, revenue: .just(1234.5), history: samples.map { $0.map(\.received) }, samples: samples,
            regions: .just([("North", 12), ("South", 30), ("West", 21)]),
            showsCharts: input.showsCharts.asDriver(onErrorJustReturn: false))
    }
}

func figures() -> Scene {
    let scene = Scene(route: "/figures")
    scene.show(Traffic(), input: .init(sample: .fromView, showsCharts: .fromView)) {
        HStack {
            Image("logo.svg", label: "Logo", width: 40)
            Title("Traffic")
            Spacer()
            Toggle("Charts", input: \.showsCharts)
            Button("Sample", input: \.sample)
        }
        HStack {
            Number("Samples", \.count)
            Number("Revenue", \.revenue, unit: "EUR").trend(\.history)
        }
        HStack {
            Chart("Network", \.samples, x: \.time, series: ["In": \.received, "Out": \.sent], unit: "bytes/s")
            Chart("Orders", \.regions, x: \.name, series: ["Orders": \.orders])
        }
        .shown(\.showsCharts)
        Section("Import") {
            ProgressView("Reading the file")
            Text("The last import failed: the file was empty.", style: .critical)
        }
    }
    return scene
}
