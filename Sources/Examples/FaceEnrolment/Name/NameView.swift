import VitrineViews

/// The face, beside a form for its name.
struct NameView: View {
    var body: Views<NameViewModel> {
        Title("Name this face")
        Section {
            HStack {
                ScriptView("portrait").output("face", \.face)
                Form {
                    TextField("Name", input: \.name).validate(by: \.problem).autofocus()
                    Button("Save", input: \.save, role: .submit)
                }
            }
        }
    }
}
