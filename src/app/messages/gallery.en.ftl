# The English is the comment that starts each scene in scripts/gallery.
