"""Everything that runs on the Pi between the devices and the pages."""
