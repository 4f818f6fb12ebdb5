import VitrineConfig

/// Every kind of widget. Each has a browser module of the same name.
var widgetTypes: [ConfigVariant<(String, any Widget)>] {
    [
        variant("number", "One figure, with its change and a sparkline.", NumberWidget.init).alsoCalled("stat"),
        variant("gauge", "A figure between a minimum and a maximum.", GaugeWidget.init).alsoCalled("meter", "dial"),
        variant("chart", "Lines, areas or bars.", ChartWidget.init).alsoCalled("graph", "timeseries"),
        variant("table", "Rows to sort, filter and open.", TableWidget.init),
        variant("list", "Labels with values, links or dates.", ListWidget.init).alsoCalled("comments", "feed", "rss"),
        variant("status", "A grid of checks.", StatusWidget.init).alsoCalled("check", "monitor"),
        variant("text", "Plain text or Markdown.", TextWidget.init).alsoCalled("markdown"),
        variant("clock", "The time in any zone.", ClockWidget.init),
        variant("image", "A picture from a URL.", ImageWidget.init),
        variant("iframe", "Another page, in a sandbox.", FrameWidget.init),
        variant("lookup", "Finds a row of a list by its key.", LookupWidget.init),
        variant("repositories", "GitHub's most-starred repositories in a language.", RepositoriesWidget.init),
    ]
}

private func variant(
    _ type: String, _ description: String, _ make: @escaping (ConfigKeys) -> any Widget
) -> ConfigVariant<(String, any Widget)> {
    ConfigVariant(type, description) { (type, make($0)) }
}
