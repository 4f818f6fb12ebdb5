import VitrineConfig
import VitrineStore

/// The configuration's `cluster`.
package struct ClusterSettings: Equatable {
    package let redis: RedisAddress

    init(_ keys: ConfigKeys) {
        redis = keys.required(
            "redis", .redisAddress,
            "The Redis or Valkey that the nodes share: redis://[USER:PASSWORD@]HOST[:PORT][/DB].")
    }
}

extension ConfigValue where Value == RedisAddress {
    fileprivate static var redisAddress: Self {
        ConfigValue<String>.url(schemes: ["redis"]).map(placeholder: .usual) { text in
            guard let address = RedisAddress(text) else {
                throw ConfigFault("after the host and port may come only a database's number, such as /0")
            }
            return address
        }
    }
}
