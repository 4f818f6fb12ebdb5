import VitrineConfig

extension NotifierRegistry {
    /// Those that come with Vitrine.
    package static var stock: NotifierRegistry {
        NotifierRegistry(types: [
            .init("webhook", "Posts each alert as JSON.", WebhookNotifier.init).alsoCalled("http", "hook"),
            .init("slack", "An incoming webhook of Slack, Mattermost or Discord.", SlackNotifier.init)
                .alsoCalled("mattermost", "discord"),
            .init("ntfy", "Pushes to phones through a topic of ntfy.", NtfyNotifier.init),
            .init("email", "Sends mail through an SMTP server.", EmailNotifier.init).alsoCalled("smtp", "mail"),
            .init("command", "Runs a program for each alert.", CommandNotifier.init).alsoCalled("exec", "script"),
        ])
    }
}
