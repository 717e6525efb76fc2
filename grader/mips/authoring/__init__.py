"""Makes MIPS assignments and cases: the template, variants and generated inputs."""
