from whitenoise.storage import CompressedManifestStaticFilesStorage

# Django's own patterns for modules also match the word "export" in a comment, and then fail.
IMPORT = r"""(?m)^(?P<matched>(?P<head>(?:import|export) (?:[^;]*? from )?)"(?P<url>\.[^"]+)")"""


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed files, in which a module's imports are hashed too."""

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", [(IMPORT, '%(head)s"%(url)s"')]),
    )
    # Each pass settles one more level of imports.
    max_post_process_passes = 20
