import struct

from django.test import Client


def test_the_manifest_leads_to_pages_and_to_icons_of_the_stated_sizes(client):
    manifest = client.get("/manifest.webmanifest").json()
    for url in (manifest["start_url"], *(each["url"] for each in manifest["shortcuts"])):
        assert client.get(url).status_code == 200
    for icon in manifest["icons"]:
        png = b"".join(client.get(icon["src"]).streaming_content)
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}


def test_the_pages_and_the_manifest_follow_a_languages_direction(settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("he", "Hebrew")]
    for language, direction in (("he", "rtl"), ("en-gb", "ltr")):
        client = Client(headers={"Accept-Language": language})
        assert f'<html lang="{language}" dir="{direction}">' in client.get("/").text
        manifest = client.get("/manifest.webmanifest")
        assert (manifest.json()["lang"], manifest.json()["dir"]) == (language, direction)
        assert "Accept-Language" in manifest["Vary"]
