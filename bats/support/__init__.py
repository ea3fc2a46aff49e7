"""What every stage needs: errors, the cache and safe writing."""
