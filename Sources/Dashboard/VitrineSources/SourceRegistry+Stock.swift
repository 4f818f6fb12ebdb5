extension SourceRegistry {
    /// Those that come with Vitrine.
    package static var stock: SourceRegistry {
        SourceRegistry(types: stockTypes, samples: [.users] + SampleData.github)
    }

    private static var stockTypes: [SourceType] {
        [
            .polled("host", "This machine's CPU, memory, disks, network and processes.", make: HostSource.init),
            .polled(
                "http", "JSON, CSV or text from a URL.", alsoCalled: ["json", "csv", "api", "url"],
                make: HTTPSource.init),
            .streaming(
                "file", "JSON, CSV or text from a file, read again when it changes.", alsoCalled: ["json", "csv"],
                make: FileSource.init),
            .polled(
                "command", "JSON, CSV or text that a program prints.", alsoCalled: ["exec", "script", "shell"],
                make: CommandSource.init),
            .polled("prometheus", "An instant or range query.", make: PrometheusSource.init),
            .polled(
                "check", "Whether a URL, a port, a host or a name answers, and how fast.",
                alsoCalled: ["ping", "tcp", "dns"], make: CheckSource.init),
            .streaming(
                "heartbeat", "Whether a job calls its address on time.", alsoCalled: ["push", "cron"],
                make: HeartbeatSource.init),
            .streaming("displays", "Whether each paired screen is online in its hours.", make: DisplaysSource.init),
            .polled("github", "Repositories, pull requests, runs or releases on GitHub.", make: GitHubSource.init),
            .polled("feed", "An RSS, Atom or JSON feed.", alsoCalled: ["rss", "atom"], make: FeedSource.init),
            .streaming("sse", "The latest event of a Server-Sent Events stream.", make: SSESource.init),
            .polled(
                "sql", "Rows from PostgreSQL, MySQL, MariaDB or SQLite.",
                alsoCalled: ["postgres", "postgresql", "mysql", "mariadb", "sqlite", "database"], make: SQLSource.init),
            .streaming("mqtt", "The last message of each topic of an MQTT broker.", make: MQTTSource.init),
            .webOrFile(
                "calendar", "The coming events of an iCalendar address or file.",
                alsoCalled: ["ical", "ics", "icalendar"], make: CalendarSource.init),
            .polled(
                "docker", "Docker's containers, and how they are.", alsoCalled: ["podman", "containers"],
                make: DockerSource.init),
            .polled(
                "alertmanager", "The alerts that are firing in Prometheus's Alertmanager.",
                make: AlertmanagerSource.init),
            .polled(
                "weather", "The weather now, and Open-Meteo's forecast.", alsoCalled: ["open-meteo"],
                make: WeatherSource.init),
            .webOrFile(
                "picture", "A camera, a private picture, or a folder of them.",
                alsoCalled: ["camera", "image", "slideshow"], make: PictureSource.init),
            .composite("merge", "The rows of several sources as one.", make: MergeSource.init),
            .polled("server", "This server's viewers, sessions and coordinators.", make: ServerSource.init),
        ]
    }
}
