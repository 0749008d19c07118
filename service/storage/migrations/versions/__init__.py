"""A module for each schema. One that has been released is never edited."""
