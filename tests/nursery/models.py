from django.contrib import admin
from django.db import models


class Bed(models.Model):
    name = models.CharField(max_length=40)

    def __str__(self):
        return self.name


class Plant(models.Model):
    name = models.CharField(max_length=40)
    bed = models.ForeignKey(Bed, models.CASCADE)
    pots = models.IntegerField(default=0)
    hardy = models.BooleanField(default=False)

    def __str__(self):
        return self.name


@admin.register(Plant)
class PlantAdmin(admin.ModelAdmin):
    list_display = ("name", "bed", "pots", "hardy")
    list_editable = ("pots",)
    search_fields = ("name",)
    actions = ("mark_hardy",)

    @admin.action(description="Mark as hardy")
    def mark_hardy(self, request, plants):
        self.message_user(request, f"{plants.update(hardy=True)} plants are now hardy.")


admin.site.register(Bed)
