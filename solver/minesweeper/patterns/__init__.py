"""The named kinds of step, such as the 2-2-2 corner: their shapes, and finding them."""
