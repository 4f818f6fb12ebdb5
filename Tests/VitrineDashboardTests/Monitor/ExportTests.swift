import Testing
import VitrineFormats

@testable import VitrineDashboard

@Suite struct ExportTests {
    @Test(arguments: [
        ("disk-1", "disk-1"), ("=1+1", "'=1+1"), ("+1", "'+1"), ("-1", "'-1"), ("@A1", "'@A1"), (" =1", " '=1"),
        ("\t=1", "\"\t'=1\""), ("a;=1", "\"a;'=1\""), ("a\r\n=1", "\"a\r\n'=1\""), (#"a,"b""#, #""a,""b""""#),
    ])
    func aSeriesNameStaysOneCellOfText(name: String, cell: String) {
        #expect(CSVCell.text(name) == cell)
    }

    @Test func aLabelCannotBreakOutOfItsMetric() {
        var metrics = Exposition()
        metrics.add(.gauge, "up", "Help.", by: "source", [("a\"\\\nb", 0.5)])
        #expect(metrics.text.split(separator: "\n").last == #"vitrine_up{source="a\"\\\nb"} 0.5"#)
    }
}
