extension SceneTree {
    /// Follows a deep link. The browser's Back and Forward arrive here too.
    package func navigate(to route: Route) {
        notFound?.remove()
        // Mostly there is no modal, and then one look at the tree is enough.
        let hasModals = Layout(window: window).topLevel > 0
        let locked = hasModals ? setAsideLockedModals() : []
        let target =
            hasModals ? Layout(window: window).items.last { $0.level > 0 && $0.node.scene.route == route }?.node : nil
        if hasModals { dismissModals(above: target) }
        endAbandonedCoordinators()
        if let target {
            target.closeScenesAbove()
        } else if !locked.contains(where: { $0.scene.route == route }) {
            askCoordinators(for: route)
        }
        for node in locked where node.tree != nil { node.place.stack.nodes.append(node) }
        // Even when nothing moved, since the address bar now shows what was asked for rather than what is.
        navigationDidChange(animated: true)
        settle()
    }

    private func askCoordinators(for route: Route) {
        guard let root, root.coordinator?.navigate(to: route) == false else { return }
        if route.path.isEmpty {
            root.popToRoot()
        } else if Layout(window: window).route.path != route.path {
            notFound = try? root.present(.notFound(route), isModal: false)
        }
    }

    /// Lifts off the modals that cannot be dismissed, with what is on them, so that the link is followed beneath.
    private func setAsideLockedModals() -> [SceneNode] {
        Layout(window: window).items.filter(\.node.isLocked).flatMap { item in
            let stack = item.node.place.stack
            let lifted = Array(stack.nodes.drop { $0 !== item.node })
            stack.nodes.removeLast(lifted.count)
            return lifted
        }
    }

    private func dismissModals(above target: SceneNode?) {
        for item in Layout(window: window).items.reversed().prefix(while: { $0.node !== target })
        where item.presentation == .modal {
            item.node.closeScenesAbove()
            item.node.remove()
        }
    }
}
