"""Real MARS, driven by the Java program in runner/, on the local Java or in a container."""
