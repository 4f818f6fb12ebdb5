import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct DeepLinkTests {
    @Test func aRouteOnTheStackIsPoppedToHoweverFarDown() throws {
        try Visit.run { visit throws in
            for name in ["a", "b", "c"] { visit.start(visit.make.screen(name, route: Route(path: [name]))) }
            let kept = try visit.client.scene("a").id
            try visit.client.navigate(to: "/a")
            #expect(visit.client.scenes.last?.id == kept)
            #expect(visit.client.coordinatorCount == 2)
        }
    }

    @Test func aLinkDismissesModalsAndPresentsWhatIsMissing() throws {
        try Visit.run { visit throws in
            visit.root.follow = { [make = visit.make] root, route in
                root.navigator.push(make.scene("note", route: route))
                return true
            }
            visit.start(visit.make.screen("dialog", by: .modal))
            try visit.client.navigate(to: "/notes/1")
            #expect(visit.outline == ["home:root", "note:push"])
            #expect(visit.client.route == "/notes/1")
        }
    }

    @Test func aLinkToASceneInAModalKeepsThatModal() throws {
        try Visit.run { visit throws in
            visit.start(visit.make.screen("settings", route: "/settings", by: .modal))
            visit.start(visit.make.screen("sound", route: "/settings/sound"))
            try visit.client.navigate(to: "/settings")
            #expect(visit.outline == ["home:root", "settings:modal"])
        }
    }

    @Test func aLinkIsFollowedBeneathAnUndismissibleModal() throws {
        try Visit.run { visit throws in
            let terms = visit.make.scene("terms")
            terms.isDismissible = false
            visit.navigator.push(visit.make.scene("a", route: "/a"))
            visit.navigator.modal(terms)
            try visit.client.navigate(to: "/")
            #expect(visit.outline == ["home:root", "terms:modal"])
            try visit.client.navigate(to: "/nowhere")
            #expect(visit.outline == ["home:root", "notFound:push", "terms:modal"])
        }
    }

    @Test func anUnknownRouteShowsOneNotFoundScreenUnderItsAddress() throws {
        try Visit.run { visit throws in
            try visit.client.navigate(to: "/first")
            try visit.client.navigate(to: "/second")
            #expect(visit.kinds == ["home", "notFound"])
            #expect(visit.client.route == "/second")
            #expect(try visit.client.output("route", of: "notFound") == "/second")
            try visit.client.back()
            #expect(visit.client.route == "/")
        }
    }

    @Test func anUnknownQueryIsNotAMissingPage() throws {
        try Visit.run { visit throws in
            visit.navigator.push(visit.make.scene("a", route: "/a"))
            try visit.client.navigate(to: "/a?from=mail")
            #expect(visit.kinds == ["home", "a"])
            try visit.client.navigate(to: "/?from=mail")
            #expect(visit.kinds == ["home"])
        }
    }
}
