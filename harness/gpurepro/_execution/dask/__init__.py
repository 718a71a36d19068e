"""Running trials on the workers of a Dask cluster. Nothing else imports Dask."""
