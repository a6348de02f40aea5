from pria.history.scratch import scratch_folder, sweep

__all__ = ["scratch_folder", "sweep"]
