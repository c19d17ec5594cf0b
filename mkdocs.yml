site_name: lowlands
site_description: An exact, fast rules engine for modern board games
site_dir: build/site
# Links name files, so the site can also be read from a folder.
use_directory_urls: false
exclude_docs: |
  *.py
  __pycache__/
hooks: [docs/hooks.py]
watch: [python, examples, CHANGELOG.md, CONTRIBUTING.md]
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  # The reader's own fonts, so that a page fetches nothing from another site.
  font: false
  icon:
    logo: material/sheep
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
  features: [content.code.copy, navigation.footer, navigation.sections, toc.follow]
extra_css: [style.css]

markdown_extensions:
  - admonition
  - sane_lists
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            allow_inspection: false
            docstring_section_style: list
            extensions: [docs/hooks.py]
            filters: ["!^_", "^__(get|set)item__$"]
            group_by_category: false
            inherited_members: true
            line_length: 84
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_overloads: false
            show_source: false
            show_symbol_type_heading: true
            signature_crossrefs: true

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Games:
      - Lowlands: games/lowlands.md
      - Tiles of Lowlands: games/lowlands-tiles.md
      - Rising Tide: games/rising-tide.md
      - Tipperary: games/tipperary.md
      - Fields of Arle: games/arle.md
  - Guides:
      - The Python API: api.md
      - Whole turns: turns.md
      - Features: features.md
      - Bots and search: search.md
      - The expert: expert.md
      - Training: training.md
      - Your own network: networks.md
      - Tournaments: tournaments.md
      - Leagues: leagues.md
      - In the browser: web.md
      - Entering your box: box.md
      - Playing and replaying: playing.md
      - Pictures: pictures.md
      - Front ends: front-ends.md
      - Embedding: embedding.md
      - JavaScript: javascript.md
      - Examples: examples.md
  - Reference:
      - Python:
          - Games, states and views: reference/game.md
          - Batches: reference/batch.md
          - Bots and search: reference/bots.md
          - Records: reference/records.md
          - Tournaments: reference/tournaments.md
          - Components: reference/components.md
          - Adapters: reference/adapters.md
          - Bench: reference/bench.md
          - Errors: reference/errors.md
          - Lowlands: reference/tiefland.md
          - Rising Tide: reference/rising_tide.md
          - Tipperary: reference/tipperary.md
          - Fields of Arle: reference/arle.md
      - Command line: cli.md
      - Line protocol: protocol.md
      - File formats: formats.md
      - Performance: performance.md
      - Compatibility: compatibility.md
      - Glossary: glossary.md
      - Changelog: CHANGELOG.md
  - Development:
      - Contributing: CONTRIBUTING.md
      - Architecture: architecture.md
      - Adding a game: adding-a-game.md
