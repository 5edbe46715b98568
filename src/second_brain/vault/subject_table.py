"""The jobs for which people choose one tool among several, and the well-known tools for each."""

# subject | words that raise it | its alternatives. `a/b` are two names for one, `_` is a space,
# and one with a capital is also a plain word, so it counts only with that capital or a cue.
# A subject with no alternatives only ties its words together.
TABLE = """
JavaScript packages | dependency dependencies install packages package_manager \
    lockfile node_modules package.json library libraries \
  | npm pnpm Yarn Bun
Python packages | dependency dependencies install packages package_manager \
    virtualenv venv requirements.txt library libraries \
  | pip uv Poetry pipenv conda pdm
database | database databases db sql schema migration migrations query queries \
    primary_key foreign_key a_column new_column \
  | postgres/postgresql sqlite mysql mariadb mongodb/mongo dynamodb cockroachdb sql_server
hosting | deploy deploys deploying deployed deployment host hosted hosting production \
  | Fly/fly.io hetzner heroku vercel netlify AWS GCP/google_cloud Azure digitalocean linode \
    Render Railway cloudflare_pages/cloudflare_workers github_pages
Python tests | test tests | pytest unittest
JavaScript tests | test tests | jest vitest mocha jasmine
browser tests | e2e end-to-end | playwright cypress selenium puppeteer
Python formatting | formatter formatting reformat | Black ruff yapf autopep8
Python linting | lint linter linting | ruff flake8 pylint
JavaScript formatting | formatter formatting reformat | Prettier biome dprint
JavaScript linting | lint linter linting | eslint biome oxlint
type checking | typecheck type_checker | mypy pyright
bundling | bundler | vite webpack esbuild Rollup Parcel
front end | frontend front-end component components | React vue svelte Angular htmx
Python web | endpoint endpoints | django Flask fastapi
styling | css styling stylesheet restyle padding margins rounded responsive \
  | tailwind Bootstrap sass/scss css_modules styled-components
database access | orm query queries | prisma Drizzle typeorm sequelize
HTTP client | http_client | httpx aiohttp Requests
data frames | dataframe dataframes | pandas polars
CI | ci pipeline workflow \
  | github_actions gitlab_ci circleci jenkins buildkite travis
containers | container containers dockerfile | docker podman
infrastructure | provision provisioning | terraform opentofu pulumi cloudformation
message queue | broker message_queue | kafka rabbitmq sqs nats
cache | caching | redis memcached valkey
error tracking | error_tracking crash_report crash_reports \
  | Sentry rollbar bugsnag honeybadger raygun airbrake glitchtip
monitoring | monitoring metric metrics \
  | datadog grafana new_relic Honeycomb dynatrace cloudwatch
log storage | log_shipping | splunk loki papertrail graylog loggly
Python logging | logger | loguru structlog
paging | on-call paging | pagerduty opsgenie incident.io
site analytics | analytics pageviews \
  | google_analytics Plausible matomo Fathom umami posthog mixpanel Amplitude
sending email | transactional smtp confirmation_email \
  | sendgrid mailgun postmark Resend amazon_ses/ses sparkpost
newsletters | newsletter campaign | mailchimp buttondown substack convertkit beehiiv brevo klaviyo
text messages | sms | twilio vonage messagebird plivo
background jobs | background_job background_jobs background_task job_queue task_queue enqueue \
  | Celery dramatiq rq Huey arq sidekiq resque bullmq Temporal
data pipelines | orchestration orchestrator dag etl | airflow dagster Prefect luigi
warehouse | warehouse | Snowflake bigquery redshift databricks clickhouse
search engine | full-text search_index \
  | elasticsearch opensearch solr algolia meilisearch typesense
vector store | embedding embeddings vectors | pinecone pgvector qdrant weaviate milvus Chroma
file storage | bucket object_storage upload uploads attachment \
  | s3 r2 minio backblaze/b2 gcs
CDN | cdn | cloudfront fastly akamai Bunny
proxy | reverse_proxy | nginx Caddy traefik haproxy Envoy
Python server | wsgi asgi | gunicorn uvicorn uwsgi granian hypercorn
schema changes | migration migrations | alembic flyway liquibase dbmate
sign-in | login sign-in authentication auth sso | auth0 okta keycloak Clerk cognito
password hashing | hashing | bcrypt argon2/argon2id scrypt pbkdf2
secrets | secret secrets credentials | Vault doppler sops infisical secrets_manager
password manager | password_manager | 1password bitwarden lastpass keepass/keepassxc
feature flags | feature_flag feature_flags | launchdarkly Unleash flagsmith growthbook
API style | api_style | REST graphql grpc trpc
web framework | meta-framework | next.js/nextjs nuxt Remix sveltekit
Node server | middleware | Express fastify koa hono nestjs
JavaScript runtime | runtime | Node/node.js/nodejs deno Bun
client state | state_management global_state | redux zustand mobx jotai Recoil
UI components | component_library | material_ui/mui shadcn chakra mantine ant_design
icons | icon icons | font_awesome lucide heroicons Phosphor Feather
forms | form_library | formik react-hook-form
JavaScript validation | validation | zod Yup joi valibot
JavaScript HTTP | http_client | axios ky superagent
JavaScript dates | date_library | Moment/moment.js date-fns day.js/dayjs luxon
charts | chart charts plot plots plotting \
  | matplotlib plotly altair seaborn Bokeh chart.js recharts echarts highcharts d3
maps | map_tiles | google_maps mapbox maplibre Leaflet
command lines | cli command_line subcommand | argparse Click typer docopt
Python models | data_model data_models | pydantic dataclasses attrs msgspec
machine learning | neural deep_learning | pytorch tensorflow jax keras
experiment tracking | hyperparameters | mlflow wandb
notebooks | notebook notebooks | jupyter marimo
mobile framework | mobile_app | react_native Flutter Ionic
desktop framework | desktop_app | Electron tauri
game engine | game_engine | Unity godot Unreal Bevy
Java builds | java | Maven gradle
task runner | task_runner | makefile justfile taskfile
monorepo builds | monorepo | nx turborepo lerna bazel
runtime versions | version_manager | nvm fnm asdf mise volta
git hooks | pre-commit git_hook git_hooks | Husky lefthook
dependency updates | dependency_updates | dependabot Renovate
load tests | load_test load_tests load_testing | jmeter k6 Locust gatling
documentation site | docs_site documentation_site | Sphinx mkdocs docusaurus vitepress mdbook
static site | static_site | Hugo jekyll eleventy Astro gatsby zola
CMS | cms | wordpress contentful Sanity strapi drupal Ghost
shop | storefront | shopify woocommerce magento bigcommerce
diagrams | diagram diagrams | Mermaid plantuml excalidraw draw.io graphviz d2
host setup | playbook | ansible Puppet Chef saltstack
cluster manifests | manifest manifests | Helm kustomize
backups | backup backups | restic borg duplicati kopia
code hosting | code_hosting | bitbucket codeberg gitea forgejo sourcehut
licence | licence license licensed relicensed | MIT apache_2.0 gpl/gplv3 agpl bsd mpl
versioning | versioning | semver/semantic_versioning calver/calendar_versioning
team chat | team_chat | Slack Discord microsoft_teams zulip mattermost
video calls | video_call video_calls | Zoom google_meet jitsi webex
design | mockup mockups wireframe | figma Sketch penpot
help desk | helpdesk support_ticket support_tickets | zendesk freshdesk help_scout Intercom
CRM | crm | salesforce hubspot pipedrive attio
bookkeeping | bookkeeping accounting | xero quickbooks freeagent
note-taking | note-taking | Obsidian logseq evernote Roam onenote
to-do list | to-do | todoist ticktick omnifocus
terminal | terminal | iterm/iterm2 alacritty Kitty ghostty wezterm Warp
browser | browser | Chrome firefox Safari Brave vivaldi
payments | payment payments billing checkout refund | Stripe Paddle paypal adyen
editor | editor ide | vim/neovim emacs vs_code/vscode Zed Helix intellij pycharm
shell | shell | Bash zsh Fish powershell
issue tracker | ticket tickets | jira Linear trello asana github_issues
indentation | indent indents indentation indented reindent | Tabs Spaces
spelling | spelling english proofread | British American
dependencies | dependency dependencies library libraries third-party |
commits | commit committing committed |
pull requests | pr pull_request merge merging reviewer approval code_review |
releases | release deploy deployment ship shipped rollout production |
replies | answer reply replies response explain explanation |
documentation | doc documentation readme docstring document |
naming | naming named rename prefix camelcase snake_case kebab-case pascalcase |
failures | error exception failure fail throw raise |
test doubles | mock mocked mocking stub fake |
logging | log logging logger verbosity |
settings | config configuration configurable setting environment_variable |
dates | date timestamp utc timezone time_zone |
prices | price pricing cost vat discount currency charge quote |
invoices | invoice bill billing |
meetings | meeting meet standup one-on-one agenda |
incidents | incident outage on-call postmortem downtime uptime |
vulnerabilities | security vulnerability vulnerabilities cve |
translation | translate translated translation translator localise localize i18n |
planning | sprint kanban backlog estimate story_point |
pictures | image photo picture thumbnail |
colours | colour color theme palette |
type | font typeface typography |
articles | blog article headline |
food | vegan vegetarian pescatarian gluten allergic diet eat meal dinner lunch recipe cook \
    restaurant food |
drinks | drink coffee tea wine beer alcohol |
travel | travel travelling trip flight hotel seat aisle |
getting about | commute car drive bike tram bus |
exercise | gym workout marathon jog exercise |
sleep | bed bedtime wake alarm sleep |
money | budget saving income invest bank |
"""
CLOUDS = frozenset({"AWS", "GCP", "Azure"})
"""They sell much besides hosting, so they count only with a cue."""
OTHER_PLAIN_NAMES = "Go Rust Swift Dart Ruby Elm Spring Rails Phoenix Notion Word Teams Signal"
"""Tools that are plain words too, and that no row has."""
BEFORE_A_TOOL = "run use using with via through to from in into on"
AFTER_A_TOOL = """
config plugin extension module package version compiler build script command option hook route
controller handler middleware component template schema query task job chart webhook ticket link
file account api app project
"""
"""Beside one of these, a plain word is the tool of that name: "run black", "a helm chart"."""
