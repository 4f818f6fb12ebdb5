import CVitrineSQLite

/// The format of the database file, and the steps that bring an older file up to it.
struct Schema {
    /// Step N turns format N - 1 into format N. A released step never changes: add another, and a fixture of its format.
    var migrations = [
        """
        CREATE TABLE pushed (
            id TEXT PRIMARY KEY, data TEXT NOT NULL CHECK (json_valid(data)), time INTEGER NOT NULL);
        CREATE TABLE readings (
            source TEXT PRIMARY KEY, data TEXT NOT NULL, time INTEGER NOT NULL);
        CREATE TABLE records (
            collection TEXT NOT NULL, key TEXT NOT NULL, data TEXT NOT NULL CHECK (json_valid(data)),
            PRIMARY KEY (collection, key));
        CREATE TABLE series (
            id INTEGER PRIMARY KEY, widget TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (widget, name));
        CREATE TABLE points (
            series INTEGER NOT NULL, time INTEGER NOT NULL,
            min REAL NOT NULL, mean REAL NOT NULL, max REAL NOT NULL, count INTEGER NOT NULL,
            PRIMARY KEY (series, time)) WITHOUT ROWID;
        """,
        """
        CREATE TABLE journal (batch INTEGER PRIMARY KEY AUTOINCREMENT, samples BLOB NOT NULL);
        ALTER TABLE series ADD COLUMN filed INTEGER NOT NULL DEFAULT 0;
        """,
    ]

    /// "Vitr", which tells our files from other programs'.
    private static let applicationID = 0x5669_7472

    /// Makes a file ready for use. One that is newer, damaged or not ours is refused before anything is written.
    func adopt(_ connection: Connection, named path: String) throws {
        let format = try inspect(connection, named: path)
        if format < migrations.count {
            try connection.transaction {
                for step in migrations[format...] { try connection.run(script: step) }
                try connection.run(
                    script: "PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(migrations.count)")
            }
        }
        // A commit is then one write to the log, which outlives the process without waiting for the disk.
        try connection.run(
            script: "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 1048576")
        // Debian's SQLite would write every freed page once more, with zeros.
        try connection.run(script: "PRAGMA wal_autocheckpoint = 250; PRAGMA secure_delete = FAST")
        connection.checkpointOnClose()
    }

    /// The format of a sound file, which is zero for an empty one.
    func inspect(_ connection: Connection, named path: String) throws -> Int {
        let format = try connection.integer("PRAGMA user_version")
        if format == 0, try connection.integer("SELECT count(*) FROM sqlite_schema") == 0 { return 0 }
        guard format > 0, try connection.integer("PRAGMA application_id") == Self.applicationID else {
            throw StoreError(.unavailable, "\(path) is not Vitrine's database; choose another folder with --data")
        }
        guard format <= migrations.count else {
            throw StoreError(
                .unavailable,
                "\(path) has format \(format), from a newer Vitrine, and this one reads up to format "
                    + "\(migrations.count); upgrade Vitrine, or restore a backup")
        }
        let verdict = try connection.query("PRAGMA quick_check(1)") { $0.text(0) }.joined()
        guard verdict == "ok" else {
            throw SQLiteError(code: SQLITE_CORRUPT, description: String(verdict.split(separator: "\n").last ?? ""))
        }
        return format
    }
}
