extension NotifierRegistry {
    /// Those that come with Vitrine.
    package static var stock: NotifierRegistry {
        NotifierRegistry(types: [
            .init("webhook", "Posts each alert as JSON.", alsoCalled: ["http", "hook"], make: WebhookNotifier.init),
            .init(
                "slack", "An incoming webhook of Slack, Mattermost or Discord.", alsoCalled: ["mattermost", "discord"],
                make: SlackNotifier.init),
            .init("ntfy", "Pushes to phones through a topic of ntfy.", make: NtfyNotifier.init),
            .init(
                "email", "Sends mail through an SMTP server.", alsoCalled: ["smtp", "mail"], make: EmailNotifier.init),
            .init(
                "command", "Runs a program for each alert.", alsoCalled: ["exec", "script"], make: CommandNotifier.init),
        ])
    }
}
