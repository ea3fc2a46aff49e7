"""Files that hold one document: which extension means which format, and how each is read."""

from bats.files.documents.formats import DOCUMENTS, UNREAD_DOCUMENTS, DocumentFormat, detect_format, document_suffix

__all__ = ["DOCUMENTS", "UNREAD_DOCUMENTS", "DocumentFormat", "detect_format", "document_suffix"]
