"""The report's sections, each as tables and charts."""
