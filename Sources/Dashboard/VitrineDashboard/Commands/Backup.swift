import VitrineStore

extension Subcommand {
    static var backup: Subcommand {
        Subcommand(
            name: "backup", usage: "FILE", operands: 1...1,
            summary: "Copies the database to a new file, also while serving.",
            options: [.data]
        ) { invocation in
            let (file, folder) = (invocation.operands[0], try DataFolder.inUse(invocation))
            try folder.backUp(to: file)
            Console.print("Wrote \(file), a copy of the database in \(folder.path).")
        }
    }
}
