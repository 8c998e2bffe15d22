"""What the site says of itself: to people in /about/ and /privacy/, and to crawlers."""
