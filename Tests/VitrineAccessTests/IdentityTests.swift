import Testing
import VitrineJSON

@testable import VitrineAccess

struct IdentityTests {
    private func domain(_ claims: JSON..., from issuer: String = "https://id") -> String? {
        OIDCIdentity(subject: "1", claims: claims, issuer: issuer, groupsClaim: "groups").verifiedDomain
    }

    @Test func aDomainCountsOnlyWhereItsOwnAddressIsVerified() {
        #expect(
            domain(["email": "a@firm.example"], ["email": "a@home.example", "email_verified": true]) == "home.example")
        #expect(domain(["email": "a@\u{212A}iosk.example", "email_verified": true]) == nil)
    }

    @Test func aPrivateGoogleAccountIsNotItsAddressesFirm() {
        let google = "https://accounts.google.com"
        #expect(domain(["email": "a@firm.example", "email_verified": true], from: google) == nil)
        #expect(
            domain(["email": "a@firm.example", "email_verified": true, "hd": "firm.example"], from: google)
                == "firm.example")
    }
}
