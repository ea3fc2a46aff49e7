"""The one way to run: options, the jobs that every interface shares, and the workers that carry them out."""
