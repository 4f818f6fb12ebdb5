// For any number of sources. Up to four have functions of their own, which are faster.
extension Junction {
    static func join<each Value>(
        _ rule: JoiningRule, _ sources: repeat Observable<each Value>,
        combine: @escaping (repeat each Value) throws -> Result
    ) -> Observable<Result> {
        join(rule) { junction in
            let lanes = (repeat junction.lane(each sources))
            return { try combine(repeat (each lanes).read()) }
        }
    }
}

func tuples<each Value>(_ rule: JoiningRule, _ sources: repeat Observable<each Value>) -> Observable<
    (repeat each Value)
> {
    Junction.join(rule, repeat each sources) { (values: repeat each Value) in (repeat each values) }
}
