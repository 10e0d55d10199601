// This target only carries the privacy manifest into an app. A resource brings all of Foundation with it, which PlacesDB
// does without on Linux, so the manifest cannot lie in that target.
