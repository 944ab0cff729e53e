"""What a Sistema Gominolas game hands out on paper."""
