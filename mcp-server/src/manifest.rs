//! The Alexa+ add-on manifest, `addon-package/addon.json`.

use serde_json::{Value, json};

const ICON_SIZES: [u16; 6] = [64, 72, 88, 126, 180, 241];

/// The manifest for a server whose HTTPS address is `public_url`. Its pictures and policies are that server's own pages.
pub fn manifest(public_url: &str) -> Value {
    let url = |path: &str| format!("{}/{path}", public_url.trim_end_matches('/'));
    let icons = ICON_SIZES
        .map(|size| json!({ "uri": url(&format!("assets/icon-{size}.png")), "size": format!("{size}x{size}") }));
    let picture = json!({ "uri": url("assets/listing.png"), "size": "600x900", "altText": "A porch lamp, lit, above the name Porchlight" });
    let listing = json!({
        "name": { "value": "Porchlight" },
        "shortDescription": "Looks out for someone who lives alone. It asks her first, and tells family only when needed.",
        "fullDescription": "Porchlight learns the daily rhythm of someone who lives alone from door and motion sensors, with no video \
            or audio. When a day looks wrong it asks her first. If she is fine, nobody is told. If she needs help or cannot be \
            reached, her family is told why. She decides what others see. Porchlight is not an emergency service, replaces \
            no alarm, and gives no medical advice. In an emergency, call 911.",
        "examplePhrases": ["Ask Porchlight how Mom is doing", "Tell Porchlight I'm fine", "Ask Porchlight what my family can see"],
        "privacyAndCompliance": { "privacyPolicyUrl": url("privacy"), "termsOfUseUrl": url("terms") },
        "mediaAssets": { "icons": { "light": icons }, "carouselImages": [picture] },
    });
    json!({
        "manifestVersion": "1.0",
        "storeListing": { "distributionCountries": ["US"], "locales": { "en-US": listing } },
        "integrations": [{ "type": "MCP", "config": { "endpoints": { "default": { "type": "HTTPS", "uri": url("mcp") } } } }],
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_listing_keeps_within_amazons_limits() {
        let manifest = super::manifest("https://care.example/");
        let listing = &manifest["storeListing"]["locales"]["en-US"];
        assert!(listing["shortDescription"].as_str().unwrap().len() <= 123);
        assert!((3..=4).contains(&listing["examplePhrases"].as_array().unwrap().len()));
        assert_eq!(manifest["integrations"][0]["config"]["endpoints"]["default"]["uri"], "https://care.example/mcp");
    }
}
