import CVitrineLibuv

/// Owns a libuv handle. While the handle is open it keeps this object alive, since libuv may still call back.
package class Handle {
    private let memory: UnsafeMutableRawPointer
    private(set) final var isOpen = false

    init(_ type: uv_handle_type) {
        memory = .allocate(byteCount: uv_handle_size(type), alignment: 16)
    }

    deinit {
        memory.deallocate()
    }

    /// The object behind a handle that libuv passed to a callback.
    static func owner<Raw>(of handle: UnsafeMutablePointer<Raw>?) -> Self? {
        guard let handle = UnsafeRawPointer(handle)?.assumingMemoryBound(to: uv_handle_t.self) else { return nil }
        return Unmanaged<Self>.fromOpaque(handle.pointee.data).takeUnretainedValue()
    }

    final func pointer<Raw>() -> UnsafeMutablePointer<Raw> {
        memory.assumingMemoryBound(to: Raw.self)
    }

    /// A subclass calls this once libuv has initialised the handle.
    final func didOpen() {
        uv_handle_set_data(pointer(), Unmanaged.passRetained(self).toOpaque())
        isOpen = true
    }

    /// Ends the callbacks at once. `didClose()` follows on a later turn of the loop.
    package func close() {
        guard isOpen else { return }
        isOpen = false
        uv_close(pointer()) { handle in
            guard let data = handle?.pointee.data else { return }
            Unmanaged<Handle>.fromOpaque(data).takeRetainedValue().didClose()
        }
    }

    func loopIsStopping() {
        close()
    }

    func didClose() {}
}
