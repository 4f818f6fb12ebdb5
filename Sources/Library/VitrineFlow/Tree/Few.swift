/// A list that mostly holds one object, and then needs no allocation.
enum Few<Element: AnyObject>: RandomAccessCollection {
    case one(Element)
    case any([Element])

    var startIndex: Int { 0 }

    var endIndex: Int {
        if case .any(let elements) = self { elements.count } else { 1 }
    }

    subscript(index: Int) -> Element {
        switch self {
        case .one(let element): element
        case .any(let elements): elements[index]
        }
    }

    mutating func append(_ element: Element) {
        if isEmpty { self = .one(element) } else { edit { $0.append(element) } }
    }

    mutating func reserve(_ more: Int) { edit { $0.reserveCapacity($0.count + more) } }

    mutating func removeLast(identicalTo element: Element) {
        if count == 1 && first === element { self = .any([]) } else { edit { $0.removeLast(identicalTo: element) } }
    }

    private mutating func edit(_ change: (inout [Element]) -> Void) {
        var elements = if case .any(let elements) = self { elements } else { Array(self) }
        // Letting go of the array first spares it from being copied.
        self = .any([])
        change(&elements)
        self = .any(elements)
    }
}
