"""Holds the product to what each release promised. docs/compatibility.md is the manual."""
