"""Models to and from ARPA, the text format that language-model toolkits share."""
