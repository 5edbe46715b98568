"""From exports to documents."""

from datetime import datetime

import polars as pl

from brain_assets.steps import table
from brain_schemas.settings import Settings
from brain_schemas.tables.ingest import Declarations, Documents, Imports, RejectedRows
from second_brain.ingest import tables
from second_brain.ingest.catalog import Catalog
from second_brain.profile.user_profile import UserProfile
from second_brain.storage.home import Home


@table(Imports, "ingest")
def imports(records: Catalog) -> pl.DataFrame:
    return tables.imports(records)


@table(RejectedRows, "ingest", has_preview=False)  # a reason can quote a private row
def rejected_rows(records: Catalog) -> pl.DataFrame:
    return tables.rejected_rows(records)


@table(Declarations, "ingest")
def declarations(records: Catalog, now: datetime) -> pl.DataFrame:
    return tables.declarations(records, now)


@table(Documents, "ingest")
def documents(
    home: Home,
    records: Catalog,
    declarations: pl.DataFrame,
    user_profile: UserProfile,
    settings: Settings,
) -> pl.DataFrame:
    declared = [*declarations.select("slot", "value").rows(), *user_profile.values]
    names = [value for slot, value in declared if slot == "name"]
    return tables.documents(home, records, [*settings.owner.names, *names])
