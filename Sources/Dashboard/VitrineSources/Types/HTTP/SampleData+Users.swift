import VitrineJSON

extension SampleData {
    static var users: SampleData { SampleData(name: "users") { try JSON(parsing: usersReply) } }

    /// Ten invented people, in the shape of jsonplaceholder's `/users`.
    private static let usersReply = """
        [
          {"id": 1, "name": "Maren Oakhollow", "username": "maren", "email": "maren@example.com",
           "address": {"city": "Larkfield"}, "phone": "555-0101", "company": {"name": "Oakhollow Maps"}},
          {"id": 2, "name": "Tobias Quillfeather", "username": "quill", "email": "quill@example.com",
           "address": {"city": "Port Amsel"}, "phone": "555-0102", "company": {"name": "Inkwell Freight"}},
          {"id": 3, "name": "Imani Westerbrook", "username": "imani.w", "email": "imani.w@example.com",
           "address": {"city": "Greywater"}, "phone": "555-0103", "company": {"name": "Brookside Optics"}},
          {"id": 4, "name": "Joaquín Almendral", "username": "almendro", "email": "almendro@example.com",
           "address": {"city": "Villa Serena"}, "phone": "555-0104", "company": {"name": "Almond Row Bakery"}},
          {"id": 5, "name": "Suki Harrowgate", "username": "suki_h", "email": "suki_h@example.com",
           "address": {"city": "Northmere"}, "phone": "555-0105", "company": {"name": "Harrow Kites"}},
          {"id": 6, "name": "Anselm Drovewood", "username": "anselm", "email": "anselm@example.com",
           "address": {"city": "Eastwick Vale"}, "phone": "555-0106", "company": {"name": "Drovewood Timber"}},
          {"id": 7, "name": "Priya Lanternwala", "username": "lantern", "email": "lantern@example.com",
           "address": {"city": "Marigold Bay"}, "phone": "555-0107", "company": {"name": "Lantern Labs"}},
          {"id": 8, "name": "Oskar Fjellbekk", "username": "fjell", "email": "fjell@example.com",
           "address": {"city": "Snowbridge"}, "phone": "555-0108", "company": {"name": "Fjellbekk Ferries"}},
          {"id": 9, "name": "Zoë Thistlecombe", "username": "thistle", "email": "thistle@example.com",
           "address": {"city": "Heatherly"}, "phone": "555-0109", "company": {"name": "Thistle Press"}},
          {"id": 10, "name": "Kwame Riverstone", "username": "kwame.r", "email": "kwame.r@example.com",
           "address": {"city": "Goldcrest"}, "phone": "555-0110", "company": {"name": "Riverstone Radio"}}
        ]
        """
}
