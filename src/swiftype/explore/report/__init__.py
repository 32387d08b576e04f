"""The report on a corpus: its tables and charts as plain data, and each way of showing them."""
