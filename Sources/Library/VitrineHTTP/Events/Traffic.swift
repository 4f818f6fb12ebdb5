/// Counts what a group of event streams has carried.
package final class Traffic {
    /// Updates written, once for each reader.
    package var events = 0
    /// Updates that a reader never got, because a newer one had taken their place.
    package var conflated = 0

    package init() {}
}
