/// The keys of a panel that change no figure and no meaning. Any other is either used or reported.
enum HarmlessKeys {
    /// Sizes, fills, fonts, tooltips, and the placing of legends and axes. Links lead into Grafana.
    private static let looks = paths([
        "": "transparent links hideTimeOverride",
        "options": """
        tooltip orientation justifyMode wideLayout text textSize sizing minVizHeight minVizWidth maxVizHeight \
        namePlacement showUnfilled displayMode valueMode showThresholdLabels showThresholdMarkers \
        percentChangeColorMode displayLabels cellHeight showHeader frozenColumns alignValue rowHeight colWidth \
        mergeValues showValue perPage cellGap cellRadius code annotations sort exemplars.color \
            enablePagination footer.enablePagination
        """,
        "options.legend": "placement width sortBy sortDesc show values",
        "options.color": "exponent fill mode reverse scale scheme steps",
        "options.yAxis": "axisPlacement axisWidth reverse min max",
        "fieldConfig.defaults": "links unitScale color.seriesBy",
        "fieldConfig.defaults.custom": """
        lineWidth pointSize showPoints gradientMode fillOpacity fillBelowTo barAlignment barWidthFactor \
        axisBorderShow axisCenteredZero axisColorMode axisGridShow axisWidth align width minWidth filterable \
        inspect wrapText cellOptions.mode cellOptions.valueDisplayMode cellOptions.wrapText lineStyle.dash \
        hideFrom.tooltip hideFrom.legend scaleDistribution.log scaleDistribution.linearThreshold
        """,
    ])

    /// The same in `graph`, `singlestat`, and the old table and heatmap.
    private static let oldLooks = paths([
        "": """
        dashLength spaceLength fillGradient linewidth pointradius renderer tooltip tooltipDecimals paceLength \
        valueFontSize prefixFontSize postfixFontSize colorPrefix colorPostfix fontSize scroll showHeader cards \
        color highlightCards hideZeroBuckets reverseYBuckets xAxis.show yAxis.show yBucketBound yaxis xaxis.show \
        x-axis y-axis zerofill yaxes.show options.alertThreshold options.dataLinks
        """,
        "legend": "rightSide sideWidth sort sortDesc hideEmpty hideZero",
        "grid": "threshold1Color threshold2Color thresholdLine",
        "gauge": "thresholdLabels thresholdMarkers",
        "sparkline": "fillColor lineColor full ymin ymax",
        "seriesOverrides":
            "fillBelowTo fillGradient linewidth pointradius dashLength spaceLength zindex legend hideTooltip",
        "styles": "align dateFormat link linkTooltip linkUrl linkTargetBlank preserveFormat sanitize",
    ])

    /// What Grafana's editor keeps for itself, or has left behind from a query of another kind of data source.
    private static let editor = paths([
        "": "pluginVersion editable error isNew key cacheTimeout queryCachingTTL mappingTypes scopedVars libraryPanel",
        "targets": """
        editorMode exemplar step metric calculatedInterval errors key requestId utcOffsetSec interval_ms \
        includeNullMetadata fullMetaSearch disableTextWrap useBackend queryType prometheusLink target \
            refID logBase legendLink \
        alias dsType groupBy measurement orderByTime policy resultFormat select tags rawQuery query
        """,
        "fieldConfig": "overrides.__systemRef defaults.nullValueMode",
    ])

    /// The keys of each old type. They stay behind in a panel that is changed to another, where Grafana does not read them.
    private static let ofOldTypes = [
        "graph": """
        aliasColors bars dashes decimals fill grid hiddenSeries legend lines nullPointMode percentage points \
        seriesOverrides stack steppedLine thresholds timeRegions xaxis yaxes
        """,
        "singlestat": """
        colors colorBackground colorValue decimals format gauge mappingType nullPointMode nullText prefix postfix \
        rangeMaps valueMaps sparkline tableColumn thresholds valueName
        """,
        "table-old": "columns styles sort pageSize transform",
        "other": "dataFormat yAxis xAxis pieType legendType breakPoint combine strokeWidth options.fieldOptions",
    ].mapValues { paths(["": $0]) }

    private static let all = looks.union(oldLooks).union(editor)

    static func contains(_ path: String) -> Bool { all.contains(path) || path.hasSuffix("$$hashKey") }

    static func isLeftover(_ path: String, inPanelOf type: String) -> Bool {
        ofOldTypes[type]?.contains(path) != true && ofOldTypes.values.contains { $0.contains(path) }
    }

    private static func paths(_ lists: [String: String]) -> Set<String> {
        Set(
            lists.flatMap { parent, keys in
                keys.split(separator: " ").map { parent.isEmpty ? "\($0)" : "\(parent).\($0)" }
            })
    }
}
