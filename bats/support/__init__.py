"""What every stage needs: errors, the cache, safe writing and statistics."""
