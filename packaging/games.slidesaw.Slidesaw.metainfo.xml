<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>games.slidesaw.Slidesaw</id>
  <name>Slidesaw</name>
  <summary>Turn any picture into a sliding puzzle or a jigsaw</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Slidesaw makes a sliding puzzle of up to 50×50 tiles, or a jigsaw of up to 5,000 pieces, from
      your own photos. It gives hints, solves both while you watch, and keeps your records. Its
      Solver Lab shows the classic search algorithms at work.
    </p>
  </description>
  <launchable type="desktop-id">slidesaw.desktop</launchable>
  <provides>
    <binary>slidesaw</binary>
    <mediatype>application/x-slidesaw</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="2.0.0" date="2027-01-02"/>
    <release version="1.1.0" date="2026-12-29"/>
    <release version="1.0.0" date="2026-12-26"/>
  </releases>
</component>
