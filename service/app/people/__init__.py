"""What people do as themselves: joining, signing in, keeping seats, and leaving."""
