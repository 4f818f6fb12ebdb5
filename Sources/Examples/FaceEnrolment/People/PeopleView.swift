import VitrineViews

/// Who is enrolled. Only the portraits need JavaScript.
struct PeopleView: View {
    var body: Views<PeopleViewModel> {
        HStack {
            Title("People")
            Spacer()
            Button("Enrol a face", input: \.enrol, role: .primary)
        }
        List(\.people, empty: "Nobody is enrolled yet.") { person in
            ScriptView("portrait").output("face", constant: person.face)
            Text(person.name)
            Spacer()
            Button("Remove", input: \.remove, value: person, role: .quiet).accessibilityLabel("Remove \(person.name)")
        }
    }
}
