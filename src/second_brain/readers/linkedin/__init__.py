"""LinkedIn's data export and analytics workbooks."""
