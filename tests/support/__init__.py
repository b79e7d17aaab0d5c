# The suite and the servers that it starts share this, so that they can read each other's sessions.
SECRET_KEY = "only-for-tests-" + "0123456789" * 4
