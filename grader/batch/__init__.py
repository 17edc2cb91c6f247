"""Grades a class: reads the download, keeps the stations busy, and writes grades and reports."""
